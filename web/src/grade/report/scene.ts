import { encodeLink } from "../../link/codec";
import type { Scene } from "../../messages/link";
import type { Finding, Report } from "../../messages/report";

/** A finding in the playground: its script, what the program printed and held, and its mistake if it has one. */
export function sceneOf(finding: Finding, report: Report): Scene | undefined {
  if (!finding.script) return undefined;
  const { script, output = "", step, candidates } = finding;
  return {
    script,
    output,
    held: finding.held?.map(({ line, keys }) => ({ line, keys: keys ?? [] })),
    mistake: candidates[0],
    lesson: report.lesson || undefined,
    step,
    readings: report.readings,
    code: finding.calls,
  };
}

/** Points each finding and warning at this playground, and drops what only the page needs. */
export async function withLinks(report: Report): Promise<Report> {
  async function linked(finding: Finding): Promise<Finding> {
    const scene = sceneOf(finding, report);
    const link = scene ? new URL(await encodeLink(scene), location.href).href : "";
    return { ...finding, step: undefined, shown: undefined, values: undefined, calls: undefined, link };
  }
  return {
    ...report,
    caches: undefined,
    findings: await Promise.all(report.findings.map(linked)),
    warnings: report.warnings && (await Promise.all(report.warnings.map(linked))),
  };
}
