"""The spoken lines that our lectures had in format 1 of scripts, by chapter."""

import re

from linclass.narrate.texts import list_texts

LINES = {
    "bayes-risk": """
        overlap: open clouds run restless settles test never slow lucky cap
        pocket: luck rule better same ghosts average three
        fall: risk height drop pile bells area
        threshold: cut areas left sweep wedge best bayes
        formula: tail phi mirror value apart belongs
        origin: pinned halved upright sum freed
        idea: ideal scores close
    """,
    "convergence": """
        question: open one-feature axes left-out skipped standardized shifted run promise
        setting: best gamma radius fold steps
        progress: carry shadow wall claim
        growth: worry sideways swing expand spiral claim
        race: both chain real suppose meet solve numbers
        weight-space: space one all walk
        narrow: squeeze harder lucky close
    """,
    "duality": """
        prices: open one-feature axes left-out skipped standardized sample primal shortfall price
            lagrangian
        game: players punish spare same
        swap: bowl order below floor raise too-high touch
        derive: expand flat-b flat-w replace wolfe dots
        forces: solve not-unique zero balance chain sum
        bias: loose pin agree
        conditions: kkt first third meet close
    """,
    "experiments": """
        trial: open train perfect fresh exam floor
        repeats: luck again picked band too-good trust finding
        separation: ask widen easier level climbs falls part follows
        size: grow closes level climbs falls overlap restless averaged gathers finding
        dimension: ask strips add fooled level climbs falls overfit clean unsafe finding
        margins: street strays same safer even
        overlap: few more some none always same finding
        idea: four recap close
    """,
    "kernel-perceptron": """
        question: open labels classes one-feature axes left-out skipped standardized held-out fits
            stuck plan
        counts: rule chain tally check
        swap: score dots bump sheet rule bias no-bias
        bending: start shuffle first next another one-more circle triangle not-yet move bend unseen
            others
        passes: time-lapse watch done never capped theorem kept
        rivals: street held fresh errors
        gaussians: known unknown spread circle line slide
        race: go jumpy average close short idea
    """,
    "kernel-svm": """
        bump: open labels classes one-feature axes left-out skipped standardized held-out pick near
            dot height sheet gamma
        bumps: dual parts add subtract rest bias coast no-coast
        street: edges no-edges free no-free bound zero vote cross
        kernels: same linear poly rbf exponential untested held fresh winner pair tie
        gamma: sample width down underfit wide narrow rough best further overfit narrowest
        cost: sample cap blank underfit small raise rough best further overfit large grid choose
        idea: close
    """,
    "kernel-trick": """
        question: open labels classes one-feature axes left-out skipped standardized hopeless
            possible plan
        parabola: row lift basis line down
        cone: basis room rise wrap axes
        plane: hard soft none clean mixed lenient cut down blank ellipse branches
        products: cost dual lifted weights score
        shortcut: pair square dot long short power
        kernel: name same same-scores blind slide richer close
    """,
    "max-margin": """
        lines: open labels classes one-feature axes left-out skipped standardized shuffle nudge tie
            graze newcomer
        street: widen others improve best
        scale: line correct freedom levels choose one
        width: across walk rate edge double
        problem: short too-short square primal lowest answer
        support: name spare harmless follows alone close
    """,
    "perceptron-3d": """
        question: open labels classes flat mixed depth axes left-out skipped standardized cloud
        plane: vector zero plane sides turn bias no-bias
        update: rule nothing next given first flip slide unseen again swing born
        training: repeat time-lapse watch done never capped
        edge-on: none earlier walk thin-wrong thin distance formula spin
        beyond: all new standardized shadows hyperplane zero exact there
        replay: ride time-lapse watch same done never capped close
    """,
    "perceptron": """
        question: open labels classes one-feature axes left-out skipped standardized gap overlap
            numbers
        weights: vector score signs zero sides turn
        mistakes: ringed product agree disagree test
        update: with-bias start-given start nothing first next flip slide cancel born turn sum
            unseen origin
        why: ask expand rise not-yet spoil
        training: repeat time-lapse watch bumpy clean done never capped
        bias: stuck lift weight same
        idea: close
    """,
    "soft-margin": """
        stray: open hidden labels classes one-feature axes left-out skipped standardized units add
            crush gone clean rest narrow overlap
        slack: sample any slack unit correct wrong rule all
        price: free charge price compete best flat away
        hinge: gather hinge step free
        cap: recall hard cap held grows through most
        kinds: zero free bound not-unique bias right pinned interval off
        sweep: no-test fresh held-out low flat away raise stuck high hard overfit best luck close
    """,
    "svr": """
        tube: open target columns one-feature axes left-out skipped standardized units sample gates
            classes line shrink tube inside later
        slack: free above below loss all none
        objective: short price compete best level
        forces: zero pull balance nobody not-unique interval squares outlier capped crowd
        epsilon: zero widen flat choose
        price: low raise stuck enough fewer idle both
        kernel: dual swap reprice linear flat bend curved bumps
        idea: erase gates close
    """,
}


def known_lines(name: str) -> set[str]:
    """Return the keys of the lines that one of our lectures had."""
    _, *parts = re.split(r"([\w-]+):", LINES[name])
    chapters = zip(parts[::2], parts[1::2], strict=True)
    return {f"{chapter}.{key}" for chapter, keys in chapters for key in keys.split()}


def newer_lines(lecture: type) -> list[str]:
    """Return the lines that one of our lectures, or a subclass of it, has gained since."""
    for base in lecture.__mro__:
        name = base.__module__.removeprefix("linclass.scenes.").replace("_", "-")
        if name in LINES and base.__module__.startswith("linclass.scenes."):
            known = known_lines(name)
            spoken = (
                t.key for t in list_texts(base).values() if t.kind == "line" and not t.optional
            )
            return [key for key in spoken if key not in known]
    return []
