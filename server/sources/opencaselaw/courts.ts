// The other courts of which OpenCaseLaw has a file.
import { CANTONS } from "../../law/cantons";
import { nameOfCourt, placeOfCourt } from "../../law/courts/keys";
import type { Court } from "../../law/ruling-id";
import type { Language } from "../../text/types";
import type { Service } from "../net/service";
import { isChosen } from "../selection";
import { listedFiles } from "./dataset";

export interface OfferedCourt {
  court: Court;
  canton: string | null;
  name: string;
  /** Of its download. */
  bytes: number;
  /** The library follows it. */
  chosen: boolean;
}

export async function offeredCourts(service: Service, choices: string[], language: Language): Promise<OfferedCourt[]> {
  return [...(await listedFiles(service))].flatMap(([court, { size }]) => {
    const place = placeOfCourt(court);
    if (!place) return [];
    const canton = CANTONS.has(place) ? place : null;
    return { court, canton, name: nameOfCourt(court, language), bytes: size, chosen: isChosen(choices, court) };
  });
}
