import { dataFolderOf, realPath } from '../../hosts/core/places.js';
import { diagnose } from '../../hosts/install/diagnosis.js';
import { printable } from '../../lib/printable.js';

export async function runDoctor(flags: { data?: string }): Promise<void> {
  const findings = await diagnose(dataFolderOf(flags.data), realPath('.'));
  for (const [level, text] of findings) console.log(`${level.padEnd(5)}  ${printable(text)}`);
  if (findings.some(([level]) => level === 'wrong')) process.exitCode = 1;
}
