"""How the models of a sweep compare, and whether the seed could explain the difference."""

from lstmsim.leads.lead import Lead, joined
from lstmsim.model.legend import legend
from lstmsim.support.language import phrase, tr
from lstmsim.training.sweep import SweepResult
from lstmsim.training.sweep_report import about, measures_of, spread_text


def seeds_lead(result: SweepResult, name: str, is_running: bool) -> Lead:
    """Of one measure, at the longest gap that has been tried."""
    if is_running and not result.trials:
        return Lead(tr("The results appear here when the first race has ended."))
    if not result.trials:
        text = tr(
            "One run can be lucky. Press Start to run {count} race(s), with {seeds} seed(s).",
            count=result.sweep.races,
            seeds=result.sweep.seeds,
        )
        return Lead(text)
    gap, keys = max(trial.gap for trial in result.trials), legend(result.race.racers)
    measure = measures_of(result)[name]
    scores = [f"{key.name} {spread_text(result, at, name, gap)}" for at, key in enumerate(keys)]
    over = [f"{result.race.gap_title} {gap}"] * bool(result.sweep.gaps) + [about(result, name)]
    text = tr(
        "{measure} ({over}): {scores}.",
        measure=tr(measure.title),
        over="; ".join(over),
        scores=", ".join(scores),
    )
    lead = Lead(text, tuple(zip(scores, (key.role for key in keys), strict=True)))
    runs = [trial.value(at, "diverged") for trial in result.trials for at in range(len(keys))]
    if count := sum(map(bool, runs)):
        text = phrase(
            "{count} run(s) diverged and stopped early. Lower the learning rate, or clip."
        )
        return joined(lead, tr(text, count=count))
    if result.trials[0].value(0, "too_few"):
        return joined(lead, tr("A class has too few test texts to tell."))
    spreads = filter(None, (result.spread(racer, name, gap) for racer in range(len(keys))))
    best = sorted(spreads, key=lambda each: each.median, reverse=measure.is_share)[:2]
    is_open = best[1:] and max(each.min for each in best) <= min(each.max for each in best)
    if is_open and best[0].median != best[1].median and not name.startswith("solved"):
        return joined(lead, tr("The ranges of the best two overlap, so the seed could decide."))
    return lead
