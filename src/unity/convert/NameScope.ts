import { UniqueNames } from '../../character/base/UniqueNames.js';
import type { Report } from '../report/Report.js';

interface Named {
  readonly name: string;
}

/** Gives layers, or the members of one machine, names that we allow and that differ. */
export class NameScope {
  private readonly names = new Map<Named, string>();
  private readonly unique = new UniqueNames(' ');

  /** `prefix` is the path of what holds them, with its dot. */
  constructor(members: readonly Named[], prefix: string, report: Report) {
    // A name that can stay is settled first, so that no changed name takes it.
    const taken = new Set<string>();
    for (const member of members) {
      if (allowedName(member.name) !== member.name || taken.has(member.name)) continue;
      taken.add(member.name);
      this.names.set(member, this.unique.take(member.name));
    }
    for (const member of members.filter((each) => !this.names.has(each))) {
      const name = this.unique.take(allowedName(member.name));
      const reason = taken.has(member.name)
        ? 'another has that name'
        : 'a name may not hold a dot, or be empty, "*" or a whole number';
      report.note(prefix + name, `Renamed from "${member.name}", since ${reason}.`);
      this.names.set(member, name);
    }
  }

  nameOf(member: Named): string {
    return this.names.get(member)!;
  }

  /** A name for something that Unity's file does not list. */
  add(wanted: string): string {
    return this.unique.take(wanted);
  }
}

function allowedName(name: string): string {
  return /^(\d*|\*)$/.test(name) ? `_${name}` : name.replaceAll('.', '_');
}
