const MIN_PHONE_DIGITS = 7;

/** The digits of a number or an address such as `15550100001:7@s.whatsapp.net`. A LID (an anonymous id) has none. */
export function phoneOf(address: string): string {
  return isLid(address) ? '' : digitsOf(address);
}

export function isLid(address: string): boolean {
  return /[@.]lid$/i.test(address);
}

export function digitsOf(address: string): string {
  return address.replace(/[@:].*/s, '').replace(/\D/g, '');
}

/** One spelling for the numbers that WhatsApp knows under two: Brazil's ninth digit and Mexico's old mobile `1`. */
export function canonicalPhone(digits: string): string {
  return digits.replace(/^(55\d\d)9([6-9]\d{7})$/, '$1$2').replace(/^521(\d{10})$/, '52$1');
}

/** A space separates two numbers only if each side is a complete number, so `+1 555 010 0002` is one. */
export function readPhoneList(list: string): string[] {
  return list.split(/[,;\n+]/).flatMap((entry) => {
    const parts = entry.split(/\s+/).map(phoneOf).filter(Boolean);
    return parts.every((part) => part.length >= MIN_PHONE_DIGITS) ? parts : [parts.join('')];
  });
}
