import { useEffect, useState } from 'react';

/** For a card's buttons: a click that was meant for the card that stood there a moment ago must not answer this one. */
export const CLICK_GUARD_MS = 500;

/** The last `value` that has stayed the same for `delayMs`. Until there is one, `initial`. */
export function useSettled<Value>(value: Value, delayMs: number, initial: Value): Value {
  const [settled, setSettled] = useState(initial);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
