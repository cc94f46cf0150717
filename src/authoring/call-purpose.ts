/** What a call is for, as far as its address and body tell. */

export const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];
/** What only reports on the visit. A page works the same without it. */
export const TELEMETRY =
  /sentry|posthog|analytics|segment\.(io|com)|mixpanel|amplitude|datadog|hotjar|plausible|telemetry|\/(collect|envelope|metrics|beacon|rum|vitals)\b/i;

export function isGraphQlQuery(body: string | undefined): boolean {
  const isQuery = ({ query }: { query?: unknown }): boolean =>
    typeof query === 'string' &&
    /^\s*(query\b|fragment\b|\{).*\}\s*$/s.test(query) &&
    !/\bmutation\b/.test(query);
  try {
    const operations = [JSON.parse(body ?? '')].flat();
    return operations.length > 0 && operations.every(isQuery);
  } catch {
    return false;
  }
}
