"""The one player behind every page and the exported files. Its JavaScript, in web/, only draws."""
