const CELL = { width: 8.4, height: 18 };
const MARGIN = 12;
const THEMES = {
  dark: { paper: '#16181d', ink: '#d8dee4', 1: '#f47067', 2: '#57ab5a', 5: '#dcbdfb', 6: '#56d4dd', 166: '#d75f00' },
  light: { paper: '#ffffff', ink: '#1f2328', 1: '#cd0000', 2: '#1a7f37', 5: '#a000a0', 6: '#0e7f86', 166: '#d75f00' },
};

function escape(text) {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A row's cells, joined while their style is the same. */
function runsOf(line, cols, theme) {
  const runs = [];
  for (let x = 0; x < cols; x++) {
    const cell = line.getCell(x);
    const colour = theme[cell.getFgColor()] ?? theme.ink;
    const [fill, back] = cell.isInverse() ? [theme.paper, colour] : [colour];
    const style = `fill="${fill}"${cell.isBold() ? ' font-weight="bold"' : ''}${cell.isDim() ? ' opacity=".62"' : ''}`;
    if (runs.at(-1)?.style !== style || runs.at(-1).back !== back) runs.push({ x, style, back, text: '', cells: 0 });
    runs.at(-1).text += cell.getWidth() === 0 ? '' : cell.getChars() || ' ';
    runs.at(-1).cells++;
  }
  return runs;
}

/** What an emulated terminal shows, as a picture. */
export function svgOf({ buffer, cols, rows }, light) {
  const theme = THEMES[light ? 'light' : 'dark'];
  const across = (cells) => +(cells * CELL.width).toFixed(1);
  const shapes = Array.from({ length: rows }, (_, y) =>
    runsOf(buffer.active.getLine(y), cols, theme)
      .map(({ x, style, back, text, cells }) => {
        const [left, top] = [`x="${MARGIN + across(x)}"`, MARGIN + y * CELL.height];
        const box = back
          ? `<rect ${left} y="${top}" width="${across(cells)}" height="${CELL.height}" fill="${back}"/>`
          : '';
        return (
          box +
          (text.trim() && `<text ${left} y="${top + 13}" textLength="${across(cells)}" ${style}>${escape(text)}</text>`)
        );
      })
      .join(''),
  );
  const size = `width="${across(cols) + 2 * MARGIN}" height="${rows * CELL.height + 2 * MARGIN}"`;
  const font = `font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="13.95" xml:space="preserve" style="white-space:pre"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}>\n<rect ${size} rx="6" fill="${theme.paper}"/>\n${shapes.join('\n')}\n</svg>\n`;
}
