// A page opened from disk may not fetch others, which search summaries need.
if (location.protocol === "file:") {
  DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
}

// Sphinx marks a search's words by wrapping them in new elements, which only prose can bear:
// in a drawing it lays a black box over the label, or throws if the words are in a tooltip.
// It spares the text directly inside an element of this class.
for (const part of document.querySelectorAll("svg, svg *, math *, script, style")) {
  part.classList.add("nohighlight");
}
