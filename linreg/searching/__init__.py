"""Finding a short equation that predicts well: its features, shapes, products and penalty."""
