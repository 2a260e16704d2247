// The reader's own date, as the pages are named. It may change while a page is open.

const CHECK_EVERY = 1000; // milliseconds; one long timer until midnight would be late after a device's sleep

export function readersToday() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

export function onNewDay(listener) {
  let today = readersToday();
  setInterval(() => {
    if (readersToday() === today) return;
    today = readersToday();
    listener();
  }, CHECK_EVERY);
}
