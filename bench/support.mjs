import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A process and all below it, as { pid, command }. */
export function processTree(root) {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => /^\s*(\d+)\s+(\d+)\s+(.*)/.exec(row))
    .map(([, pid, parent, command]) => ({ pid: Number(pid), parent: Number(parent), command }));
  const below = (pid) =>
    rows.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return [...rows.filter(({ pid }) => pid === root), ...below(root)];
}

/** Proportional set size in MiB, which counts shared pages once. Linux only. */
export function memoryOf(processes) {
  const kilobytes = ({ pid }) => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
    } catch {
      return 0;
    }
  };
  return Math.round(processes.reduce((sum, each) => sum + kilobytes(each), 0) / 1024);
}

export async function inParallel(workers, from, to, work) {
  let next = from;
  const worker = async () => {
    while (next < to) await work(next++);
  };
  await Promise.all(Array.from({ length: workers }, worker));
}

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[
    (share < 0.5 ? Math.floor : Math.ceil)((values.length - 1) * share)
  ];
}
