/** What an app's framework knows of its blocks. On a page that it did not make, it knows none. */

export interface BlockFacts {
  type?: string;
  /** A `dialog` block's wrapper shows nothing: the dialog is rendered elsewhere. A `details` block's table is no grid. */
  kind?: 'dialog' | 'input' | 'list' | 'details';
  /** The app has switched it off, or a block around it. */
  isInvisible: boolean;
  value: unknown;
  required: boolean;
  /** The message of a validation that has failed. It may be empty. */
  error?: string;
  /** Its value breaks a rule, whether or not that is shown yet. */
  breaksRule: boolean;
  title(): string;
  placeholder(): string;
  optionLabels(): string[] | undefined;
  /** As evaluated. */
  properties: unknown;
  /** Whether the app has actions for this event. */
  handles(event: string): boolean;
}

export interface BlockModel {
  blockIds(): string[];
  block(blockId: string): BlockFacts | undefined;
  /** Whether the page has such a block, rendered or not. */
  defines(blockId: string): boolean;
  /** The app has switched off this very block. */
  isSwitchedOff(blockId: string): boolean;
  /** It, or a block around it, shows a skeleton in its place. */
  showsSkeleton(blockId: string): boolean;
  /** It threw as it was drawn, and left a gap. */
  hasCrashed(blockId: string): boolean;
  /** The items of a list block, each as its elements. Undefined when the page does not mark them. */
  itemsOf(blockId: string, roots: Element[]): Element[][] | undefined;
  /** The elements that are marked as a block's own controls, wherever they are. Undefined when the page marks none. */
  markedControls(blockId: string): { element: Element; key: string; rowKey?: string }[] | undefined;
  /** Whether a dialog of this block is in the page, open or closed. */
  hasDialog(blockId: string): boolean;
  /** Whether the dialog bears this block's mark. `holdsBlock`: the block's wrapper is inside it. */
  marksDialog(blockId: string, dialog: Element, holdsBlock: boolean): boolean;
  /** The block that the props of a React component name. */
  blockNamedBy(props: Record<string, unknown>): string | undefined;
  /** The one block that a dialog with no other clue can be from. */
  onlySourceOf(dialog: Element): string | undefined;
}

export let blockModel: BlockModel;

export function useBlockModel(given: BlockModel): void {
  blockModel = given;
}
