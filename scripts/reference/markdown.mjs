export const code = (text) => `\`${text}\``;

export const fenced = (language, text) => `\`\`\`${language}\n${text.trim()}\n\`\`\``;

export function table(head, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...rows].map(line).join('\n');
}
