from warpbook.defaults import *  # noqa: F403

project = html_title = "Warp by Warp"
author = "the Warp by Warp contributors"
copyright = f"2026, {author}"
exclude_patterns += ["warpbook", "warpsim"]  # noqa: F405
