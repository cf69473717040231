import { MAX_FILE_BYTES, MAX_FILES, MAX_TEXT_LENGTH, MAX_UPLOAD_BYTES } from '../src/protocol.js';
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
  textBox.onpaste = ({ clipboardData }) => attach([...(clipboardData?.files ?? [])]);
  byId('attach').onclick = () => picker.click();
  picker.onchange = () => {
    attach([...(picker.files ?? [])]);
    picker.value = '';
  };
  byId('record').onclick = () => (recorder ? recorder.stop() : record().catch(showProblem));
  byId('discard').onclick = discardRecording;
  byId('composer').onkeydown = ({ key }) => (key === 'Escape' ? discardRecording() : undefined);
}

function attach(files: File[]): void {
  setAttached([...attached, ...files]);
  showProblem(sizeProblem(attached));
}

function sizeProblem(files: File[]): string | undefined {
  const large = files.find(({ size }) => size > MAX_FILE_BYTES);
  if (large) return `${large.name} is too large to send. A file may have ${MAX_FILE_BYTES / 2 ** 20} MiB.`;
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (files.length <= MAX_FILES && total <= MAX_UPLOAD_BYTES) return undefined;
  return 'That is too much for one message. Remove some of the files, and send them next.';
}

async function submit(): Promise<void> {
  const [text, files] = [textBox.value.trim(), attached];
  if (!text && files.length === 0) return;
  if (text.length > MAX_TEXT_LENGTH)
    throw new Error(`A message may have ${MAX_TEXT_LENGTH} characters. Attach longer text as a file.`);
  const problem = sizeProblem(files);
  if (problem) throw new Error(problem);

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
    const onclick = (): void => {
      setAttached(attached.filter((other) => other !== file));
      showProblem(sizeProblem(attached));
    };
    return element('li', {}, element('button', { onclick, ariaLabel: `Remove ${file.name}` }, `${file.name} ×`));
  };
  byId('attached').replaceChildren(...files.map(chip));
}

/** One press starts a voice note, and the next sends it. */
async function record(): Promise<void> {
  const microphone = await openMicrophone();
  if (recorder) return release(microphone);
  recorder = new MediaRecorder(microphone);
  recorder.onstart = () => showRecording(true);
  recorder.onstop = () => {
    release(microphone);
    recorder = undefined;
    showRecording(false);
  };
  recorder.ondataavailable = ({ data }) => {
    const name = `voice-note.${/\/(\w+)/.exec(data.type)?.[1]}`;
    if (data.size > 0)
      post({ text: '', files: [new File([data], name, { type: data.type })], isVoiceNote: true }).catch(showProblem);
  };
  recorder.start();
}

function discardRecording(): void {
  if (!recorder) return;
  recorder.ondataavailable = null;
  recorder.stop();
}

function showRecording(isOn: boolean): void {
  byId('record').ariaPressed = String(isOn);
  byId('discard').hidden = !isOn;
}
