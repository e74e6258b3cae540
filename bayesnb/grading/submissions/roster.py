"""Who the students are. It follows from the downloads and the teacher's decisions alone.

Files are one student's only if a learning system says so, if they lie in the same place in
downloads of the same class, or if they are the same work under the same name. Files that
merely share a name stay apart, each with its own row, until the teacher decides.
"""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from bayesnb.grading.store.data import Entry
from bayesnb.grading.store.journal import Journal
from bayesnb.grading.submissions.attempts import (
    Attempt,
    contenders,
    linked,
    why_unclear,
)

SET_ASIDE = ""  # as an owner
# Blackboard's receipts end in a time, and a whole workbook has the manual's pages.
DOCUMENT = re.compile(
    r"(?i)(\.(pdf|png|jpe?g|heic|docx?|odt|rtf|html)|(?<!-\d\d-\d\d)\.txt|^(?!.*docs/).*\.md)$"
)


@dataclass(frozen=True)
class Query:
    """A question that only the teacher can settle.

    Each of the `options` is a label and the decisions that choosing it makes, by topic.
    """

    kind: str
    text: str
    students: list[str]
    options: dict[str, dict[str, str]]


@dataclass
class Person:
    """A student or a team, with every file of theirs and the one that counts."""

    id: str
    attempts: list[Attempt]
    counts: Attempt
    queries: list[Query] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The name that a learning system gave with this id."""
        return next((entry.name for entry in self.identified if entry.name), "")

    @property
    def identified(self) -> list[Entry]:
        """The files that a learning system gave under this id, the latest first."""
        own = [
            a for a in self.attempts if a.entry.identity and a.entry.student == self.id
        ]
        return [a.entry for a in sorted(own, key=lambda a: (-a.when, a.id))]

    @property
    def documents(self) -> list[str]:
        """Scans and texts that came with the notebook, and may hold a written answer."""
        labels = (
            a.entry.label for a in self.attempts if a.downloads & self.counts.downloads
        )
        return [each for each in labels if DOCUMENT.search(each)]

    @property
    def passed_over(self) -> list[Entry]:
        """Files that came after the one that counts, but are unreadable or untouched."""
        counts, found = self.counts, []
        for each in self.attempts if counts.entry.worked else ():
            is_apart = not each.downloads & counts.downloads
            if each.entry.number and each.clock == counts.clock:
                is_later = each.when > counts.when
                is_apart |= each.entry.label.endswith(".ipynb")
            else:
                is_later = each.last >= counts.first
            if is_later and is_apart and not each.entry.worked:
                found.append(each.entry)
        return found


def owner_topic(attempt: Attempt) -> str:
    return f"owner of {attempt.id}"


def choice(student: str, counts: Attempt, attempts: list[Attempt]) -> dict[str, str]:
    """The decision that one attempt counts. It names those that it was chosen among."""
    others = sorted(each.id for each in attempts if each is not counts)
    return {f"attempt of {student}": " ".join([counts.id, *others])}


def handover(
    owner: Person, attempt: Attempt, student: str, receiver: Person | None
) -> dict[str, str]:
    """The decisions that give one file to a student, and leave the others where they are."""
    people = [owner, receiver] if receiver else [owner]
    staying = {owner_topic(each): p.id for p in people for each in p.attempts}
    return staying | {owner_topic(attempt): student}


def roster(attempts: list[Attempt], journal: Journal) -> dict[str, Person]:
    """Everyone, by id. What the teacher has set aside is under the id `SET_ASIDE`."""
    by_name = defaultdict(list)
    for attempt in attempts:
        by_name[attempt.entry.student.casefold()].append(attempt)

    owned: defaultdict[str, list[Attempt]] = defaultdict(list)
    undecided = defaultdict(list)
    settled: defaultdict[str, set[str]] = defaultdict(set)
    for name, namesakes in by_name.items():
        for group in _same_person(namesakes):
            owners = {each.id: _decided_owner(each, journal) for each in group}
            # A decision extends to later files, unless it was to set one aside.
            known = {each for each in owners.values() if each}
            heir = min(known) if len(known) == 1 else None
            left: list[Attempt] = []
            for attempt in group:
                owner = heir if owners[attempt.id] is None else owners[attempt.id]
                (left if owner is None else owned[owner]).append(attempt)
            settled[name] |= known
            if left:
                undecided[name].append(left)

    queries: list[Query] = []
    for name, groups in sorted(undecided.items()):
        taken = sorted(settled[name] | {k for k in owned if k.casefold() == name})
        queries += _admit(groups, taken, owned, journal)

    queries += _twins(owned, journal)
    people = {}
    for student, own in sorted(owned.items()):
        counts, query = _counting(student, own, journal)
        people[student] = Person(
            student, sorted(own, key=lambda a: (a.when, a.id)), counts
        )
        queries += [query] if query and student != SET_ASIDE else []
    for query in queries:
        for student in query.students:
            people[student].queries.append(query)
    return people


def _decided_owner(attempt: Attempt, journal: Journal) -> str | None:
    decided = journal.decided(owner_topic(attempt))
    is_given = decided is None and attempt.entry.origin == "teacher"
    return attempt.entry.student if is_given else decided


def _same_person(namesakes: list[Attempt]) -> list[list[Attempt]]:
    """Group the attempts of one name that are known to have one owner."""
    homes = defaultdict(set)
    for attempt in namesakes:
        for download in attempt.downloads:
            homes[attempt.entry.text, download].add(attempt.entry.home)
    in_two_places = {text for (text, _), each in homes.items() if len(each) > 1}

    def evidence(attempt: Attempt) -> Iterator[Hashable]:
        entry = attempt.entry
        if entry.identity or entry.origin == "teacher":
            yield entry.identity or entry.student
            return
        is_named = entry.origin != "nobody"
        for each in attempt.classes if is_named else attempt.downloads:
            yield is_named, each, entry.home
        if entry.worked and entry.text not in in_two_places:
            yield "text", entry.text

    groups = linked((each, evidence(each)) for each in namesakes)
    # What cannot be graded takes nothing from anybody, so it goes beside the one that can.
    readable = [g for g in groups if any(a.entry.work for a in g)] or groups[:1]
    if len(readable) == 1:
        (main,) = readable
        beside = {index for attempt in main for index in attempt.downloads}
        for group in [each for each in groups if each is not main]:
            if not any(a.entry.identity or a.downloads & beside for a in group):
                main += group
                groups = [each for each in groups if each is not group]
    return groups


def _admit(
    groups: list[list[Attempt]],
    taken: list[str],
    owned: dict[str, list[Attempt]],
    journal: Journal,
) -> list[Query]:
    """Give an id to each group of one name. `taken` are the ids that they might join."""
    name = groups[0][0].entry.student
    is_nameless = groups[0][0].entry.origin == "nobody"
    is_disputed = any(owner_topic(a) in journal.decisions for g in groups for a in g)
    # --student speaks of the one row that has that id.
    only_given = all(a.entry.origin == "teacher" for each in taken for a in owned[each])
    if len(groups) == 1 and only_given and not is_nameless and not is_disputed:
        owned.setdefault(name if name in taken or not taken else taken[0], []).extend(
            groups[0]
        )
        return []

    # An id stays with the work that was marked under it, or else with a system's user.
    marked = [
        g for g in groups
        if any(m.student == name for a in g for m in journal.marks.get(a.id, ()))
    ]  # fmt: skip
    keepers = marked or [g for g in groups if g[0].entry.identity]
    keeper = keepers[0] if len(keepers) == 1 and name not in owned else None
    ids = []
    for group, hint in zip(groups, _hints(groups), strict=True):
        is_plain = group is keeper or (len(groups) == 1 and name not in owned)
        student = name if is_plain else f"{group[0].entry.student} ({hint})"
        while student in owned:
            student += "+"
        owned[student] = group
        ids.append(student)

    def give(student: str, *rows: str) -> dict[str, str]:
        return {owner_topic(a): student for row in rows for a in owned[row]}

    if is_nameless or (is_disputed and len(ids) + len(taken) == 1):
        cause = "Markers disagree" if is_disputed else "Its name does not say"
        return [
            Query(
                "owner",
                f"Whose is {owned[each][0].entry.label}? {cause}.",
                [each],
                {"Keep it under this id": give(each, each)},
            )
            for each in ids
        ]
    rows = sorted([*taken, *ids])
    apart = {k: v for each in rows for k, v in give(each, each).items()}
    options = {"One student": give(taken[0] if len(taken) == 1 else name, *rows)}
    if len(taken) > 1:
        options = {f"It is {each}": give(each, *ids) for each in taken}
    text = f"Files from different places go by {name}. Are they one student's?"
    return [Query("namesakes", text, rows, options | {"Different students": apart})]


def _twins(owned: dict[str, list[Attempt]], journal: Journal) -> Iterator[Query]:
    """Ask about a file that --student gave to one id, and that is under another as well."""
    holders = defaultdict(list)
    for student, own in sorted(owned.items()):
        for each in own if student != SET_ASIDE else ():
            if each.entry.worked and not each.entry.identity:
                name = each.entry.label.rpartition("/")[2]
                holders[name, each.entry.text].append((student, each))
    for (name, _), held in holders.items():
        students = sorted({student for student, _ in held})
        given = [each for _, each in held if each.entry.origin == "teacher"]
        if len(students) > 1 and not all(
            journal.decided(owner_topic(a)) for a in given
        ):
            options = {
                f"It is {one}'s": {owner_topic(each): one for _, each in held}
                for one in students
            }
            both = {owner_topic(each): student for student, each in held}
            text = (
                f"The same {name} was given for {' and '.join(students)}. Whose is it?"
            )
            yield Query("twins", text, students, options | {"Each handed it in": both})


def _hints(groups: list[list[Attempt]]) -> list[str]:
    """For each group, a few words that tell it from the others."""
    oldest = [min(group, key=lambda a: (a.first, a.id)) for group in groups]
    for hints in (
        [each.entry.name for each in oldest],
        [each.entry.home.rstrip("/").rpartition("/")[0] for each in oldest],
        [each.source for each in oldest],
        [time.strftime("%Y-%m-%d %H.%M", time.gmtime(each.first)) for each in oldest],
    ):
        if all(hints) and max(Counter(hints).values()) == 1:
            return hints
    return [each.id[:6] for each in oldest]


def _counting(
    student: str, attempts: list[Attempt], journal: Journal
) -> tuple[Attempt, Query | None]:
    """The attempt that counts, and the question about it if there is one."""
    rivals, topic = contenders(attempts), f"attempt of {student}"
    counts, doubt = rivals[-1], why_unclear(rivals)
    chosen, *among = (journal.decided(topic) or "-").split()
    if kept := next((each for each in attempts if each.id == chosen), None):
        seen = {a.entry.text for a in attempts if a.id in (chosen, *among)}
        is_new = any(a.entry.worked and a.entry.text not in seen for a in rivals)
        counts, doubt = kept, "include one that came after your choice" * is_new
        rivals = [each for each in attempts if each is kept or each in rivals]
    elif len({each.value for each in journal.decisions.get(topic, ())}) > 1:
        doubt = "were chosen between differently by two markers"
    if not doubt:
        return counts, None
    options = {
        f"Count {number}": choice(student, each, attempts)
        for number, each in enumerate(sorted(attempts, key=lambda a: (a.when, a.id)), 1)
        if each in rivals
    }
    name = next((f" ({a.entry.name})" for a in attempts if a.entry.name), "")
    return counts, Query(
        "attempts",
        f"The notebooks of {student}{name} {doubt}. Which counts?",
        [student],
        options,
    )
