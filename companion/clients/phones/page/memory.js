// What this browser remembers. One that refuses storage remembers until the page is closed.

const kept = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(name) ?? kept.get(name) ?? "";
  } catch {
    return kept.get(name) ?? "";
  }
}

export function remember(name, value) {
  kept.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    // `kept` has it.
  }
}
