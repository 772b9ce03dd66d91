// Everything here works around Ink 6.8.
import { Box, renderToString, Text, Transform } from 'ink';
import type { ReactElement } from 'react';

/**
 * Ink's own renderer clears the screen on every frame of full height, draws nothing when CI is set, and misplaces the
 * cursor after a resize. So Ink draws each frame to a string, and `Tty` writes the rows that changed. `Tty` reads the
 * keys too, because `useInput` takes Backspace for Delete and paste markers for keys.
 */
export function draw(element: ReactElement, columns: number): string[] {
  return renderToString(element, { columns }).split('\n');
}

/**
 * Painted lines. Ink keeps every string that it has ever measured, so it is given blanks to measure, and the lines take
 * their place as it writes.
 */
export function Lines({ lines }: { lines: string[] }): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <Box flexShrink={0} height={lines.length}>
      <Transform transform={(_blank: string, index: number): string => lines[index] ?? ''}>
        <Text>{lines.map(() => ' ').join('\n')}</Text>
      </Transform>
    </Box>
  );
}
