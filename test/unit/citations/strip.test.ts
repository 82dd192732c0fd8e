import { expect, it } from "vitest";
import { withoutRulingCitations } from "../../../server/citations/strip";

it.each([
  ["Das ist so (vgl. BGE 148 I 33 E. 6.3 S. 43 f.; 143 I 147, je mit Hinweisen).", "Das ist so."],
  [
    "Das ist so (Art. 36 Abs. 1 und 2 BV; BGE 148 I 33; Art. 11 EMRK).",
    "Das ist so (Art. 36 Abs. 1 und 2 BV; Art. 11 EMRK).",
  ],
  ["Das ist so (MUSTER, Kommentar, N. 3 zu Art. 22 BV), aber selten.", "Das ist so (Art. 22 BV), aber selten."],
  ["Das ist (meistens) so (Art. 22 BV).", "Das ist (meistens) so (Art. 22 BV)."],
  ["Das ist so, vgl. auch Urteil 1C_20/2018 vom 17. Juli 2018 E. 3 m.w.H.", "Das ist so."],
  ["Gemäss BGE 148 I 33 E. 6.3 braucht es eine Grundlage.", "braucht es eine Grundlage."],
  ["Selon l'ATF 148 I 33 et les références citées, il faut une base.", "il faut une base."],
  ["È così; cfr. DTF 148 I 33 consid. 6 con rinvii.", "È così."],
  ["Das ist so (BGE 148 I 33 [Kundgebung]). Und mehr.", "Das ist so. Und mehr."],
  ["(BGE 148 I 33)", ""],
  ["Das ist so (B\u00adGE 148 I 33).", "Das ist so."],
  ["Das ist so (Urteil 1C_20\u00a0/\u00a02018).", "Das ist so."],
])("%s", (text, expected) => expect(withoutRulingCitations(text)).toBe(expected));
