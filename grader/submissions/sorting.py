"""Sorting one source's files by student. Where names do not settle it, a `student:` line may."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from grader.course.people import Ids, People
from grader.files import fingerprint
from grader.submissions import findings, names
from grader.submissions.answers_file import parse_answers
from grader.submissions.findings import FEW, Finding, Subject
from grader.submissions.received import ReceivedFile, grouped_by
from grader.submissions.senders import Senders
from grader.text import listing

Parts = tuple[str, ...]


def sort_files(
    files: Sequence[ReceivedFile], people: People, senders: Senders, versions: Collection[str], *, trusted: bool
) -> tuple[dict[str, list[ReceivedFile]], list[Finding]]:
    """Each student's files, and an item for the rest. Unless `trusted`, a `student:` line alone is not enough.

    `versions` are the ids of the sheets that a class shares.
    """
    parcels: dict[str, list[ReceivedFile]] = defaultdict(list)
    accounts: dict[str, list[ReceivedFile]] = defaultdict(list)
    nameless = []
    for file in files:
        if file.sender is None:
            nameless.append(file)
        elif len(file.sender.ids) == 1:
            parcels[file.sender.ids[0]].append(file)
        else:
            accounts[file.sender.account].append(file)
    for version in [id for id in versions if id in parcels]:
        # A version's folder is the work of whoever has put their own id into it.
        for inside in _by_folder(parcels.pop(version)).values():
            claim = _claims(inside, people)
            parcels[claim[0] if len(claim) == 1 and claim[0] not in versions else version] += inside
    items = []
    claimed = {account: _claims(sent, people) for account, sent in accounts.items()}
    times_claimed = Counter(id for ids in claimed.values() for id in ids)
    for account, sent in accounts.items():
        ids, claim = sent[0].sender.ids if sent[0].sender else (), claimed[account]
        if len(claim) == 1 and claim[0] in ids and times_claimed[claim[0]] == 1:
            parcels[claim[0]] += sent
            continue
        suspects = ids or claim or people.named(account.rpartition("_")[0])
        report = findings.ambiguous if ids else findings.unmatched
        items += [report(_subject(folder, inside), suspects, people) for folder, inside in _by_folder(sent).items()]
    for folder, inside in _bundles(nameless, files, senders, people).items():
        claim = _claims(inside, people)
        is_bare = inside[0].parts == folder or len(folder) == 1 or folder[-1].lower().endswith(".zip")
        if trusted and is_bare and len(claim) == 1:
            parcels[claim[0]] += inside
        elif not all(names.is_project_file(file.file) or _is_index(file, parcels) for file in inside):
            items.append(findings.unmatched(_subject(folder, inside), claim, people))
    return parcels, items


def _by_folder(files: Iterable[ReceivedFile]) -> dict[Parts, list[ReceivedFile]]:
    """The files under the folder or file whose name gave their sender."""
    return grouped_by(lambda file: file.parts[: file.sender.depth] if file.sender else None, files)


def _is_index(file: ReceivedFile, parcels: Mapping[str, Sequence[ReceivedFile]]) -> bool:
    """Whether this is the list of submissions that Brightspace puts beside them."""
    sent = (own[0] for own in parcels.values())
    return file.file == "index.html" and any(each.parts[: len(file.parts) - 1] == file.parts[:-1] for each in sent)


def _bundles(
    nameless: Sequence[ReceivedFile], every: Sequence[ReceivedFile], senders: Senders, people: People
) -> dict[Parts, list[ReceivedFile]]:
    """The files that name no sender, under the folder, zip or file that seems to be one person's."""
    shared = {file.parts[:end] for file in every if file.sender for end in range(1, file.sender.depth)}

    def bundle(parts: Parts) -> Parts:
        for end in range(2, len(parts)):
            is_wrapper = senders.is_plain(parts[end - 1]) or parts[end - 1] == parts[0].removesuffix(".zip")
            is_zip = parts[end - 1].lower().endswith(".zip")
            if parts[:end] not in shared and (is_zip or not is_wrapper):
                return parts[:end]
        return parts

    bundles = grouped_by(lambda file: bundle(file.parts), nameless)
    loose = [inside[0] for folder, inside in bundles.items() if inside[0].parts == folder]
    if len(nameless) == len(every) and len(_claims(loose, people)) == 1 and len(_said(nameless)) == 1:
        return {nameless[0].parts[:1]: list(nameless)}
    return bundles


def _said(files: Iterable[ReceivedFile]) -> list[str]:
    """What the `student:` lines in these files say."""
    texts = (file.text for file in files if file.is_text)
    return list(dict.fromkeys(said.casefold() for text in texts if (said := parse_answers(text).student)))


def _claims(files: Iterable[ReceivedFile], people: People) -> Ids:
    return tuple(dict.fromkeys(id for said in _said(files) for id in people.find(said)))


def _subject(folder: Parts, files: Sequence[ReceivedFile]) -> Subject:
    inside = ["/".join(file.parts[len(folder) :]) + (f", which {file.fault}" if file.fault else "") for file in files]
    stamp = fingerprint(*(file.stamp.encode() for file in files))
    return Subject("/".join(folder), stamp, listing(inside, FEW).removeprefix(", "))
