"""Sphinx settings for any book. A conf.py imports them all, then adds its own."""

extensions = ["warpbook"]
include_patterns = ["index.rst", "chapters/**", "docs/**"]
# Sphinx would otherwise walk these folders on every build.
exclude_patterns = [".*", "build*", "code", "recordings", "tests"]
source_encoding = "utf-8-sig"
language = "en"
highlight_language = "text"

html_theme = "furo"
html_copy_source = False
html_use_index = False
html_math_renderer = "mathml"
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "github-dark"
copybutton_exclude = ".context, .removed, .gap, .gp, .go"

version = release = "1"
epub_basename = "book"
epub_show_urls = "no"
epub_use_index = False
epub_tocdepth = 2
epub_uid = "book"

breathe_default_project = "book"
breathe_show_include = False
cpp_id_attributes = [
    "__global__",
    "__device__",
    "__host__",
    "__constant__",
    "__shared__",
    "__managed__",
    "__forceinline__",
    "__noinline__",
    "__restrict__",
    "__grid_constant__",
]
cpp_paren_attributes = ["__launch_bounds__", "__maxnreg__"]
cpp_maximum_signature_line_length = 76
toc_object_entries_show_parents = "hide"
