import { Box } from 'ink';
import type { ReactElement } from 'react';
import { paint } from '../../shared/text.ts';
import { Lines } from './ink.tsx';
import type { Frame } from './layout.ts';
import type { Row } from './rows.ts';

export function Screen({ frame, color }: { frame: Frame; color: boolean }): ReactElement {
  const { size, top, side, main, bottom } = frame;
  const painted = (rows: Row[]): string[] => rows.map((row) => paint(row, color));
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
