"""What has been argued once is kept, with the facts and clues that it leaned on."""

from loopdeck.deduce.quick.compiled.board import NONE, Board, Record, inner, new_job
from loopdeck.deduce.quick.compiled.tables import is_known, learn


@inner
def begin_lemma(board: Board, facts: Record) -> int:
    """From now on, what is cited is one of its needs. Gives its place, for `end_lemma`."""
    state = board.state[0]
    if state.lemmas_end + 2 + len(facts) + len(board.facts) > len(board.lemmas):
        state.lemmas_end = 0  # whatever is still of use will be found again
    start = int(state.lemmas_end)
    board.lemmas[start] = len(facts)
    for index in range(len(facts)):
        board.lemmas[start + 2 + index] = facts[index]
    state.lemma, state.lemmas_end = new_job(board), start + 2 + len(facts)
    return start


@inner
def cite(board: Board, fact: int) -> None:
    state = board.state[0]
    if state.lemma and board.facts[fact].cited != state.lemma:
        board.facts[fact].cited = state.lemma
        board.lemmas[state.lemmas_end] = fact
        state.lemmas_end += 1


@inner
def cite_clues(board: Board, table: Record) -> None:
    for clue in table.clues:
        cite(board, clue)


@inner
def end_lemma(board: Board, start: int, is_whole: bool) -> bool:
    """Keep it only if its argument was cited to the end, and say whether it was."""
    state = board.state[0]
    board.lemmas[start + 1] = state.lemmas_end - start - 2 - board.lemmas[start]
    state.lemma, state.lemmas_end = 0, state.lemmas_end if is_whole else start
    return is_whole


@inner
def _all_known(board: Board, first: int, end: int) -> bool:
    while first < end and is_known(board, board.lemmas[first]):
        first += 1
    return first == end


@inner
def recall(board: Board) -> None:
    """Apply each lemma whose needs are known."""
    lemmas, start = board.lemmas, 0
    board.state[0].now += 1
    while start < board.state[0].lemmas_end:
        facts = start + 2
        needs = facts + lemmas[start]
        start = needs + lemmas[start + 1]
        if not _all_known(board, facts, needs) and _all_known(board, needs, start):
            for index in range(facts, needs):
                learn(board, lemmas[index], NONE)
