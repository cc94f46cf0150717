/** ARIA's roles. A test holds them against the standard's own list. */

/** These say where to search, as a `blockId` does. */
const CONTAINER_ROLES =
  `alertdialog banner complementary contentinfo dialog feed form grid group list listbox log main menu
  menubar navigation radiogroup region search table tablist tabpanel toolbar tree treegrid`.split(/\s+/);

const OTHER_ROLES =
  `alert application article blockquote button caption cell checkbox code columnheader combobox
  definition deletion directory document emphasis figure gridcell heading img insertion link listitem
  mark marquee math menuitem menuitemcheckbox menuitemradio meter note option paragraph progressbar
  radio row rowgroup rowheader scrollbar searchbox separator slider spinbutton status strong subscript
  superscript switch tab term textbox time timer tooltip treeitem`.split(/\s+/);

export const ROLES = [...CONTAINER_ROLES, ...OTHER_ROLES].sort();

export const isContainerRole = (role: string | undefined): boolean => CONTAINER_ROLES.includes(role ?? '');
