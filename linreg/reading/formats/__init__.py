"""From bytes to cells: text, workbooks, Parquet, and the archives that hold them."""
