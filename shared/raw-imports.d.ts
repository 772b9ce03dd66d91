/** Prompts, rules and scripts are data files that the build inlines as text. */
declare module '*?raw' {
  const text: string;
  export default text;
}
