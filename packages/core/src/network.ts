/** A connection that the address policy refused. */
export interface Refusal {
  host: string;
  /** Absent when only the name was looked up. */
  port?: number;
  /**
   * `undeclared`: no permission names the host. `private`: it is or resolves to a local address. `fake-ip`: it resolves
   * to a VPN's placeholder address.
   */
  reason: 'undeclared' | 'private' | 'fake-ip';
  /** The address that the name resolved to, when that is the reason. */
  address?: string;
}
