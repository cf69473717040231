import type { Sender } from '../conversation/types.js';
import type { Deps } from '../options.js';
import type { DropReason } from './drops.js';
import type { Journal } from './journal.js';
import { canonicalPhone, digitsOf, isLid, phoneOf, readPhoneList } from './phones.js';
import type { ChannelMessage } from './wire.js';

const DESKTOP_OWNER = 'local';

/** Decides who may talk to the agent, by the settings as they are now. */
export class Access {
  readonly #deps: Deps;
  readonly #journal: Journal;
  #members = { setting: '', phones: new Set<string>() };

  constructor(deps: Deps, journal: Journal) {
    this.#deps = deps;
    this.#journal = journal;
  }

  /** Empty until the owner is set. */
  get ownerPhone(): string {
    return phoneOf(String(this.#deps.settings().owner ?? ''));
  }

  get ownerHasTools(): boolean {
    return this.#deps.type === 'desktop' || (this.#deps.settings().access ?? 'extended') === 'extended';
  }

  admit({ fromMe, isGroup, senderId, senderPhone, senderName }: ChannelMessage): Sender | DropReason {
    if (fromMe) return 'own-message';
    if (isGroup && this.#deps.settings().allowGroups !== true) return 'group';
    const sender = this.identify(senderId, senderPhone);
    return typeof sender === 'string' ? sender : { ...sender, name: senderName };
  }

  identify(address: string, statedPhone = ''): Sender | DropReason {
    if (this.#deps.type === 'desktop') {
      return address === DESKTOP_OWNER ? { id: address, isOwner: true, hasTools: true } : 'stranger';
    }
    const lidKey = isLid(address) ? `lid/${digitsOf(address)}` : undefined;
    const knownPhone = lidKey && this.#journal.get<string>(lidKey);
    const id = canonicalPhone(phoneOf(statedPhone) || knownPhone || phoneOf(address));
    if (!id) return lidKey ? 'hidden-number' : 'stranger';
    const isOwner = id === canonicalPhone(this.ownerPhone);
    const isAllowed = isOwner || this.#memberPhones().has(id);
    if (lidKey && id !== knownPhone && (isAllowed || knownPhone)) this.#journal.write({ [lidKey]: id });
    if (!isAllowed) return 'stranger';
    return {
      id,
      isOwner,
      hasTools: this.ownerHasTools && (isOwner || this.#deps.settings().memberAccess === 'extended'),
    };
  }

  warnings(account: string | undefined): string[] {
    if (this.#deps.type === 'desktop') return [];
    if (!this.ownerPhone)
      return ['No owner is set, so nobody can approve a tool or use a command. Set "owner" to your number.'];
    if (canonicalPhone(phoneOf(account ?? '')) !== canonicalPhone(this.ownerPhone)) return [];
    return [
      `The owner's number is the linked account, whose own messages are never answered. Link another, or change "owner".`,
    ];
  }

  #memberPhones(): Set<string> {
    const setting = String(this.#deps.settings().members ?? '');
    if (setting !== this.#members.setting) {
      this.#members = { setting, phones: new Set(readPhoneList(setting).map(canonicalPhone)) };
    }
    return this.#members.phones;
  }
}
