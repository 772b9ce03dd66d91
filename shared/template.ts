/** Fills each `{{name}}` in one pass, so that no value is itself read as a template. */
export function fill(template: string, values: Record<string, string>): string {
  return template.trim().replace(/\{\{(\w+)\}\}/g, (whole, name: string) => values[name] ?? whole);
}
