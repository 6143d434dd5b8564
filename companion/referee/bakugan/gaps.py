"""Play that the referee did not witness. Only the players can say what happened."""

from companion.observations.mat import Gap
from companion.referee.asking import offer, prompt
from companion.referee.bakugan.situation import Finding, Situation


def bridge_gap(situation: Situation) -> Finding:
    backlog = situation.backlog

    def become(gap: Gap | None) -> None:
        backlog.gap = gap

    def trust_the_log() -> None:
        backlog.gap, backlog.queue, situation.note = None, [], None
        for slot in situation.disputed:
            situation.take_logs_word(slot)

    if backlog.gap is Gap.RESTART:
        offers = [
            offer("mat.choice.nobody_rolled", lambda: become(None)),
            offer("mat.choice.somebody_rolled", lambda: become(Gap.UNHEARD)),
        ]
        return prompt("question", "mat.restarted", offers)
    if backlog.gap is Gap.UNHEARD:
        return prompt("question", "mat.catch_up", [offer("mat.choice.caught_up", trust_the_log)])
    return None
