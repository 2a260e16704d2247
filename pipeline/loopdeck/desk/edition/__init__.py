"""A whole edition at the desk: a folder, whose only state is its recipe and what a build makes of it.

`routes` answers the page. A change (`changes`) goes into a draft of the recipe (`recipe_file`), which
`outline` describes to the page, with `forms` made from the recipe's own definitions. `folder` starts the
build and the exports, which `making` runs. `previews` draws sample boards and the book's pages.
"""
