/** What a person could try on a page. */

import type { Target } from './target.js';

/** What a field says about the text that it wants. */
export interface FieldFacts {
  /** As an input's `type`. */
  type: string;
  /** Its label, id, name and autocomplete together. */
  hints: string;
  placeholder?: string;
  pattern?: string;
  min?: string;
  max?: string;
  step?: string;
  minLength?: number;
  maxLength?: number;
}

interface Common {
  /** The same on each visit, and for a control that repeats in rows. */
  key: string;
  name: string;
  blockId?: string;
  /** It repeats in rows, or in the items of a list. */
  isInRow?: boolean;
  isDisabled?: boolean;
}

export interface PressOffer extends Common {
  kind: 'press';
  role: string;
  href?: string;
  /** It is in the page's navigation, and so likely on other pages too. */
  isShared?: boolean;
  /** It sends its form, or is a dialog's OK. */
  submits?: boolean;
  closes?: boolean;
  isInDialog?: boolean;
  /** An item of a menu that has a menu of its own, which may open on hover. */
  opensMenu?: boolean;
  /** Nothing says that a press on it must do anything. */
  mayBeInert?: boolean;
  /** A number in `Survey.forms`. */
  form?: number;
}

interface Input extends Common {
  /** A form would be refused for it. */
  isInvalid: boolean;
  /** Its text, or the labels that are chosen. A tick holds `true` or nothing. */
  held: string[];
}

export type InputOffer = Input &
  (
    | { kind: 'field'; field: FieldFacts }
    /** With no `options`, it has to be opened to tell. `isClicked`: each option is a control of its own. */
    | { kind: 'choice'; options?: string[]; isClicked?: boolean }
    | { kind: 'tick' }
    | { kind: 'upload' }
  );

export type Offer = PressOffer | InputOffer;

export interface Survey {
  /** Of the front layer, in the page's order. */
  offers: Offer[];
  /** The keys of each form's inputs. */
  forms: string[][];
  /** Of the document. 0 when the app has since moved to another route. */
  status: number;
  /** Since the last survey, a press did something that leaves no mark, such as scrolling or copying. */
  hadQuietEffect: boolean;
  /** Since the last survey, a message to a WebSocket was kept back. */
  hasHeldMessage: boolean;
}

/** A target, and how it is clicked. */
export type Aim = Target & { self?: boolean };
