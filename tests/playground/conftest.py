import pytest
from books import BUILD, ROOT

from warpbook.playground.tools import require_tools
from warpbook.project import Project


@pytest.fixture(scope="session")
def tools():
    return require_tools(Project(ROOT, BUILD))
