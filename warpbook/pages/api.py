"""Links between the chapters and the API reference, in both directions."""

from collections import defaultdict

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode, split_explicit_title

from warpbook.files import read_json
from warpbook.pages.base import (
    BookRole,
    in_reading_order,
    note,
    notes,
    project_of,
    require_evidence,
)
from warpbook.pages.markup import provenance, source_link, text_tag
from warpbook.pages.mistakes import Mistake, mistakes

API_FOLDER = "docs/api/"


class ApiLink(BookRole):
    def build(self) -> list[nodes.Node]:
        titled, title, name = split_explicit_title(self.text)
        path = name.lstrip("~").replace("::", "/")
        if not titled and name.startswith("~"):
            title = name.rpartition("::")[2]
        if self._is_outside_preview(path):
            return [nodes.literal("", title)]
        _, page, anchor = require_evidence(self.env, "symbols", path)
        note(self.env, "uses", (page, anchor))
        link = addnodes.pending_xref(
            "", nodes.literal("", title), reftype="api", refdomain="", reftarget=anchor, page=page
        )
        return [link]

    def _is_outside_preview(self, path: str) -> bool:
        """Whether `--only` left out the topic whose namespace this is."""
        project = project_of(self.env.srcdir, self.config)
        namespace, nested, _ = path.partition("/")
        known = project.evidence("symbols", namespace).with_suffix("").is_dir()
        return bool(project.only and nested and not known)


def _resolve(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, content: nodes.Element
) -> nodes.reference | None:
    if node["reftype"] != "api" or node["page"] not in env.all_docs:
        return None
    here = node.get("refdoc", env.docname)
    return make_refnode(app.builder, here, node["page"], node["reftarget"], content)


def users_by_page(env: BuildEnvironment) -> dict[str, dict[str, list[str]]]:
    """For each page of the reference, the chapters that use each of its anchors."""
    uses = notes(env, "uses")
    users: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for chapter in in_reading_order(env, uses.keys()):
        for page, anchor in sorted(set(uses[chapter])):
            users[page][anchor].append(chapter)
    return users


def mistakes_on(env: BuildEnvironment, docname: str) -> list[Mistake]:
    """Those in the folder that a page of the reference covers."""
    folder = f"code/{docname.removeprefix(API_FOLDER)}/"
    covered = mistakes(env) if docname.startswith(API_FOLDER) else []
    return [mistake for mistake in covered if mistake.file.startswith(folder)]


def _annotate(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Says under each entry where it is defined and used, and if it is wrong on purpose."""
    if not docname.startswith(API_FOLDER):
        return
    project = project_of(app.srcdir, app.config)
    places = read_json(project.api_places(docname.removeprefix(API_FOLDER)))
    users, wrong = users_by_page(app.env)[docname], mistakes_on(app.env, docname)
    for entry in doctree.findall(addnodes.desc):
        anchors = [name for target in entry[0].findall(nodes.target) for name in target["ids"]]
        content = next(entry.findall(addnodes.desc_content))
        if chapters := [chapter for anchor in anchors for chapter in users.get(anchor, [])]:
            content.insert(min(1, len(content)), _used_in(app, docname, chapters))
        for file, first, last in (places[anchor] for anchor in anchors if anchor in places):
            where: nodes.Node = nodes.Text(f"{file}:{first}")
            if project.evidence("files", file).is_file():  # else nothing compiles it
                where = source_link(file, first, f"{file}:{first}")
            content.insert(min(1, len(content)), provenance(where))
            for mistake in wrong:
                if (
                    mistake.file == file
                    and mistake.first_line <= last
                    and first <= mistake.last_line
                ):
                    label = nodes.strong("", "In an example that is wrong on purpose: ")
                    content.insert(0, text_tag("p", "listing-warning", label, f"{mistake.reason}."))


def _used_in(app: Sphinx, docname: str, chapters: list[str]) -> nodes.paragraph:
    line = nodes.paragraph("", "Used in ", classes=["used-in"])
    for index, chapter in enumerate(chapters):
        title = nodes.Text(app.env.titles[chapter].astext())
        line += [nodes.Text("; ")] if index else []
        line += make_refnode(app.builder, docname, chapter, None, title)
    return line


def _insist_on_targets(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx lets a broken :cpp: or :py: reference pass in silence."""
    if app.env.docname.startswith(API_FOLDER):
        return  # signatures name types, such as size_t, that the book does not define
    for reference in doctree.findall(addnodes.pending_xref):
        reference["refwarn"] = True
        reference.setdefault("refdoc", app.env.docname)
        if reference.get("refdomain") not in ("std", "", None):
            note(app.env, "domains", reference["refdomain"])


def setup(app: Sphinx) -> None:
    app.add_role("api", ApiLink())
    app.connect("missing-reference", _resolve)
    app.connect("doctree-read", _insist_on_targets)
    app.connect("doctree-resolved", _annotate)
