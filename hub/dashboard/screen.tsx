import { Box } from 'ink';
import type { ReactElement } from 'react';
import { paint, type Span, spanText } from '../../shared/text.ts';
import { Lines } from './ink.tsx';
import type { Frame } from './layout.ts';
import { isMatch, type Row } from './rows.ts';

/** Reverse video is no colour, and without it nothing would show where a hold matched. */
function colorless(span: Span): Span {
  return isMatch(span) ? span : spanText(span);
}

export function Screen({ frame, color }: { frame: Frame; color: boolean }): ReactElement {
  const { size, top, side, main, bottom } = frame;
  const painted = (rows: Row[]): string[] => rows.map((row) => paint(color ? row : row.map(colorless), true));
  return (
    <Box flexDirection="column" width={size.width} height={size.height}>
      <Lines lines={painted(top)} />
      <Box flexGrow={1}>
        {side && (
          <Box width={side.width} flexShrink={0}>
            <Lines lines={painted(side.rows)} />
          </Box>
        )}
        <Lines lines={painted(main)} />
      </Box>
      <Lines lines={painted(bottom)} />
    </Box>
  );
}
