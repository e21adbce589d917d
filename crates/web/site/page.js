// Small helpers that the tools share.

export const element = (id) => document.getElementById(id);

export const searched = ({ positions, least }) =>
  `Positions searched: ${positions.toLocaleString("en")}. Pushes needed: at least ${least}.`;

export const inFives = (letters) => letters.map((step, i) => (i % 5 < 4 ? step : `${step} `)).join("");

// Lets only one of two buttons be pressed, and keeps the keyboard's focus on that one.
export function setRunning(start, stop, isRunning) {
  const [on, off] = isRunning ? [stop, start] : [start, stop];
  on.disabled = false;
  if (document.activeElement === off) on.focus();
  off.disabled = true;
}
