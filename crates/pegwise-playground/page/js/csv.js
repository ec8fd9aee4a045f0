// Rows as CSV.

/** @param {(string | number | undefined)[][]} rows */
export function table(rows) {
  return rows.map((row) => `${row.map((value) => cell(String(value ?? ''))).join(',')}\n`).join('');
}

/** @param {string} text */
function cell(text) {
  // A spreadsheet would run what begins like a formula, and a reader skip what begins like a comment.
  const plain = /^[-=+@#/\s]/.test(text) ? `'${text}` : text;
  return /[",;|\t\r\n]/.test(plain) ? `"${plain.replaceAll('"', '""')}"` : plain;
}
