"""Tells CUDA and C++ from shell sessions, arithmetic, prose and other languages."""

import re

_CUDA_WORD = re.compile(
    r"__(global|device|shared|constant|managed)__|<<<.*>>>|__sync(threads|warp)\b|__shfl"
    r"|\b(threadIdx|blockIdx|blockDim|gridDim)\.[xyz]|\b(cuda|atomic)[A-Z]\w*\s*\(.*;"
)
_KERNEL = re.compile(r"__global__\s+void\s[^;{}]*\)\s*\{")
_TYPE = r"(void|bool|char|short|int|long|float|double|unsigned|auto|dim3|\w+_t|\w+::\w+(<.*>)?)"
_QUALIFIER = r"(static|inline|const|constexpr|extern|volatile|unsigned|long)"
# Each of these is the start of a line that has lost its comment and its indentation.
_CPP_LINE = re.compile(
    rf"""
      \#(include\s*[<"] | pragma\s+(once|unroll|omp)\b | define\s+[A-Z_]{{2}} | ifn?def\s+\w+$)
    | ({_QUALIFIER}\s+)* {_TYPE} [\s*&]+ \w+
      ( (\s*[=[{{,].*)?;$ | \s*=.*[{{(,]$ | \((.*[;{{}},]|[^)]*\)(\s*const)?)?$ )
    | for\s*\(\s*({_QUALIFIER}\s+)* {_TYPE} [\s*&]+ \w+ \s*[=:]
    | .*\bstd::\w+\s*(\(|<).*[;{{]$
    | template\s*<\s*(typename|class|int|unsigned|bool|>)
    | using\s+(namespace\s|\w+\s*=).*;$
    | namespace(\s+[\w:]+)?\s*\{{
    | (\.visible\s+)?\.entry\s | [a-z]+(\.\w+)+\s+\[?%\w+.*;$
    """,
    re.X,
)
_STATEMENT = re.compile(
    r"""
      (for|while|if|switch)\s*\((?!\()(\w+|.*[<>=!:&|[].*)\)\s*(\{|.*[;}])$
    | (struct|class|enum(\s+class)?)\s+\w+\s*(:.*)?\{
    | return(\s+\S+|\s.*[-+*/([].*)?;$
    | [\w:.<>-]+\(.*\);$
    | ([\w:]+(<.*>)?[\s*&]+)? [\w*.>-]+(\[.*\])?\s*([-+*/|&^]=.*|=.*(\[|->|\w\().*);$
    | [\w.>-]+\[.*\]\s*=.*;$
    """,
    re.X,
)
_COMMENT = re.compile(r"(?<!:)//.*|/\*.*?\*/")
_SHELL_COMMAND = re.compile(r"^[ \t]*\$ (.*\\\n)*.*", re.M)
# No listing is this wide, and the patterns above would be slow on minified text.
_LONGEST_LINE = 300


def defines_kernel(text: str) -> bool:
    return _KERNEL.search(text) is not None


def mentions_cuda(text: str) -> bool:
    return _CUDA_WORD.search(_SHELL_COMMAND.sub("", text)) is not None


def has_cuda_statement(text: str) -> bool:
    """Unlike a sentence that only names something of CUDA's."""
    lines = _code_lines(text)
    return defines_kernel(text) or any(
        mentions_cuda(line) and line.endswith((";", "{", "}")) for line in lines
    )


def has_cpp(text: str) -> bool:
    """Whether it has a line that could hardly be anything else."""
    return any(map(_CPP_LINE.match, _code_lines(text)))


def has_statement(text: str) -> bool:
    """Whether it has a line of C++ that JavaScript or Rust might have too."""
    return any(map(_STATEMENT.match, _code_lines(text)))


def _code_lines(text: str) -> list[str]:
    lines = _SHELL_COMMAND.sub("", text).splitlines()
    return [_COMMENT.sub("", line.strip()[:_LONGEST_LINE]).strip() for line in lines]
