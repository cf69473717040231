import { MAX_FILES, MAX_TEXT_LENGTH, MAX_UPLOAD_BYTES } from '../src/protocol.js';
import { byId, element, showProblem } from './dom.js';
import { post } from './outbox.js';
import { openMicrophone, release } from './sound.js';

const textBox = byId<HTMLTextAreaElement>('text');
const picker = byId<HTMLInputElement>('picker');
let attached: File[] = [];
let recorder: MediaRecorder | undefined;

export function startComposer(): void {
  byId('composer').onsubmit = (event) => {
    event.preventDefault();
    submit().catch(showProblem);
  };
  textBox.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    byId('send').click();
  };
  textBox.onpaste = ({ clipboardData }) => setAttached([...attached, ...(clipboardData?.files ?? [])]);
  byId('attach').onclick = () => picker.click();
  picker.onchange = () => {
    setAttached([...attached, ...(picker.files ?? [])]);
    picker.value = '';
  };
  byId('record').onclick = () => (recorder ? recorder.stop() : record().catch(showProblem));
}

async function submit(): Promise<void> {
  const [text, files] = [textBox.value.trim(), attached];
  if (!text && files.length === 0) return;
  if (text.length > MAX_TEXT_LENGTH)
    throw new Error(`A message may have ${MAX_TEXT_LENGTH} characters. Attach longer text as a file.`);
  if (files.length > MAX_FILES) throw new Error(`A message may have ${MAX_FILES} files.`);
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_UPLOAD_BYTES)
    throw new Error(`The files of one message may have ${MAX_UPLOAD_BYTES / 2 ** 20} MiB in all.`);

  showProblem();
  textBox.value = '';
  setAttached([]);
  byId('scroller').scrollTop = 0;
  await post({ text, files, isVoiceNote: false }).catch((error) => {
    textBox.value = text;
    setAttached(files);
    throw error;
  });
}

function setAttached(files: File[]): void {
  attached = files;
  const chip = (file: File): Node => {
    const onclick = (): void => setAttached(attached.filter((other) => other !== file));
    return element('li', {}, element('button', { onclick, ariaLabel: `Remove ${file.name}` }, `${file.name} ×`));
  };
  byId('attached').replaceChildren(...files.map(chip));
}

/** One press starts a voice note, and the next sends it. */
async function record(): Promise<void> {
  const microphone = await openMicrophone();
  if (recorder) return release(microphone);
  recorder = new MediaRecorder(microphone);
  recorder.onstart = () => (byId('record').ariaPressed = 'true');
  recorder.ondataavailable = ({ data }) => {
    release(microphone);
    recorder = undefined;
    byId('record').ariaPressed = 'false';
    const name = `voice-note.${/\/(\w+)/.exec(data.type)?.[1]}`;
    if (data.size > 0)
      post({ text: '', files: [new File([data], name, { type: data.type })], isVoiceNote: true }).catch(showProblem);
  };
  recorder.start();
}
