"""Every sentence about a fit or a run, the equation, and the exports."""
