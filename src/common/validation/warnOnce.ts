const warned = new WeakMap<object, Set<string>>();

/** Logs a warning once for its subject, such as a clip, however many animators share that subject. */
export function warnOnce(subject: object, message: string): void {
  const messages = warned.get(subject) ?? new Set();
  if (messages.has(message)) return;
  warned.set(subject, messages.add(message));
  console.warn(`three-animator: ${message}`);
}
