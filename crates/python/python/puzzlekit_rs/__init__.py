"""Sokoban, its relatives and sliding tiles: solvers, a generator, environments and an oracle.

>>> import puzzlekit_rs as pk
>>> result = pk.solve(pk.Level("######\\n#@$ .#\\n######"), optimize="pushes")
>>> result.status, result.solution, result.optimal
('solved', 'RR', True)
"""

from . import _registration
from ._native import VERSION, Board, CancelToken, Level
from .files import format_levels, parse_boards, parse_levels, read_boards, read_levels, write_levels
from .generator import Generator, Kind
from .limits import Limits
from .many_levels import GenerationError, generate
from .many_solutions import solve_many
from .observations import to_codes
from .oracle import LOST_CODE, UNKNOWN, UNKNOWN_CODE, Labels, Oracle, Unknown
from .own_puzzle import Puzzle, search
from .results import Analysis, Generated, Result, SearchResult, Verification
from .solving import analyze, improve, solve, verify
from .tiles import estimate, scramble

__version__ = VERSION
__all__ = [
    "LOST_CODE",
    "UNKNOWN",
    "UNKNOWN_CODE",
    "Analysis",
    "Board",
    "CancelToken",
    "Generated",
    "GenerationError",
    "Generator",
    "Kind",
    "Labels",
    "Level",
    "Limits",
    "Oracle",
    "Puzzle",
    "Result",
    "SearchResult",
    "Unknown",
    "Verification",
    "analyze",
    "estimate",
    "format_levels",
    "generate",
    "improve",
    "parse_boards",
    "parse_levels",
    "read_boards",
    "read_levels",
    "scramble",
    "search",
    "solve",
    "solve_many",
    "to_codes",
    "verify",
    "write_levels",
]

_registration.register_environments()
