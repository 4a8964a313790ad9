"""Smoke reports as a table, as JSON and as JUnit."""

import json
import re
from collections.abc import Sequence
from xml.etree import ElementTree

from buildkit.store.records import Device, SmokeCase, SmokeReport, Status
from buildkit.verification.smoke import combine_statuses

# Crashing programs print these, and XML 1.0 has no way to hold them.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def format_tables(reports: Sequence[SmokeReport]) -> str:
    return "\n\n".join(map(_format_table, reports))


def format_json(reports: Sequence[SmokeReport]) -> str:
    suites = [report.model_dump(mode="json") for report in reports]
    return json.dumps({"format": 1, "status": combine_statuses(reports), "suites": suites}, indent=2)


def format_junit(reports: Sequence[SmokeReport]) -> str:
    root = ElementTree.Element("testsuites", name="buildkit smoke")
    root.extend([_build_junit_suite(report) for report in reports])
    ElementTree.indent(root)
    return _NOT_XML.sub("", ElementTree.tostring(root, encoding="unicode")) + "\n"


def _format_table(report: SmokeReport) -> str:
    if report.device is Device.SIMULATED:
        lines = [f"{report.suite}, simulated, on {report.card or 'no GPU'}"]
    else:
        lines = [f"{report.suite} on {report.card or 'the ' + report.device.upper()}"]
    for label, values in (("versions", report.versions), ("overrides", report.overrides)):
        lines.append(f"  {label}: {', '.join(f'{name}={value}' for name, value in values.items()) or 'none'}")
    width = max((len(case.name) for case in report.cases), default=0)
    lines += [
        f"  {case.name:{width}}  {case.status:11} {case.seconds:5.1f} s  {_format_detail(case)}".rstrip()
        for case in report.cases
    ]
    return "\n".join([*lines, f"{report.suite} {report.status}: {report.reason}"])


def _format_detail(case: SmokeCase) -> str:
    if case.status is not Status.PASSED:
        return f"{case.fault}: {case.reason}" if case.fault else case.reason
    if case.error is None:
        return ""
    return f"error {case.error:.1e}, tolerance {case.tolerance:.0e}" if case.tolerance else "exact"


def _build_junit_suite(report: SmokeReport) -> ElementTree.Element:
    statuses = [case.status for case in report.cases]
    suite = ElementTree.Element(
        "testsuite",
        name=f"{report.suite}.{report.device}",
        tests=str(len(statuses)),
        failures=str(statuses.count(Status.FAILED)),
        errors="0",
        skipped=str(statuses.count(Status.NOT_RUN) + statuses.count("unsupported")),
        time=f"{sum(case.seconds for case in report.cases):.3f}",
    )
    properties = ElementTree.SubElement(suite, "properties")
    values = {"status": report.status, "card": str(report.card or "none")}
    for name, value in (values | report.versions | report.overrides).items():
        ElementTree.SubElement(properties, "property", name=name, value=value)
    for case in report.cases:
        element = ElementTree.SubElement(
            suite, "testcase", classname=suite.attrib["name"], name=case.name, time=f"{case.seconds:.3f}"
        )
        if case.status is Status.FAILED:
            failure = ElementTree.SubElement(element, "failure", type=case.fault, message=case.reason)
            failure.text = case.output
        elif case.status is not Status.PASSED:
            ElementTree.SubElement(element, "skipped", message=f"{case.status}: {case.reason}")
    return suite
