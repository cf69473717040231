import * as call from './call.js';
import { startComposer } from './composer.js';
import { byId, clearOfflineProblem } from './dom.js';
import { showHistory, showMessage } from './messages.js';
import { flushOutbox } from './outbox.js';
import { connect, isOnline, type Listener, link } from './server.js';

/** Hosts say when typing starts, and not always when it stops. */
const TYPING_MS = 25_000;
let typingTimer: number | undefined;

const listener: Listener = {
  event(event) {
    switch (event.type) {
      case 'history':
        showHistory(event.messages);
        showPresence();
        clearOfflineProblem();
        return void flushOutbox();
      case 'message':
        if (event.message.from === 'agent') showPresence();
        return showMessage(event.message);
      case 'heartbeat':
        return;
      case 'typing':
        return showPresence(event.on);
      case 'ring':
        return call.ring(event.reason);
      case 'call':
        return call.show(event);
      case 'speech-end':
        return call.endSpeech(event.id);
      case 'speech-cut':
        return call.cutSpeech();
      case 'call-ended':
        return call.end(event.problem);
    }
  },
  speech: call.play,
  offline() {
    showPresence();
    call.lose();
  },
  notLinked() {
    showHistory([]);
    showScreen('link');
  },
};

function showScreen(screen: 'link' | 'chat'): void {
  byId('link').hidden = screen !== 'link';
  byId('chat').hidden = screen !== 'chat';
}

function showPresence(isTyping = false): void {
  clearTimeout(typingTimer);
  if (isTyping) typingTimer = setTimeout(showPresence, TYPING_MS);
  byId('presence').textContent = isTyping ? 'typing…' : isOnline() ? 'online' : 'offline, messages will wait';
}

function openChat(): void {
  showScreen('chat');
  connect(listener);
}

async function linkWith(code: string): Promise<void> {
  try {
    await link(code);
    location.reload();
  } catch (error) {
    byId('link-problem').textContent = (error as Error).message;
  }
}

/** A scanned QR code opens the page with the pairing code after the `#`. */
function linkFromAddress(): void {
  const code = location.hash.slice(1);
  history.replaceState(null, '', '/');
  if (code) void linkWith(code);
}

byId('link').onsubmit = (event) => {
  event.preventDefault();
  void linkWith(byId<HTMLInputElement>('code').value);
};
addEventListener('hashchange', linkFromAddress);

startComposer();
call.startButtons();
openChat();
linkFromAddress();
