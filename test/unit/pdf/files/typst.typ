// Two columns, soft hyphens, and a font with raised digits of its own.
#set page(width: 15cm, height: 9cm, margin: (x: 1cm, y: 1.6cm), columns: 2, numbering: "1 / 1", header: "Muster AG, 4A_999/2025")
#set text(lang: "de")
#set par(justify: true)

+ Die Beschwerdeführerin rügt nach Art. 95-97 BGG eine offensichtlich unrichtige Sachverhaltsfeststellung und eine Gehörsverletzung.#footnote[Urteil 4A\_918/2023 vom 14. März 2024 E. 4.2.] Der Geldwäschereivorwurf nach Art. 305#super[bis] Ziff. 2 StGB trifft sie nicht.

+ Die Kündigung während der Sperrfrist ist nichtig, wie die Vorinstanz im Straf- und Zivilverfahren zutreffend festgehalten hat.#footnote[BGE 150 III 78 E. 3.1.2. Die Arbeitgeberin wendet dagegen ein, die Krankheit sei ihr nicht gemeldet worden, und sie habe deshalb in guten Treuen kündigen dürfen. Darauf kommt es indessen nicht an, denn der Schutz knüpft an die Arbeitsunfähigkeit an und nicht an deren Kenntnis. Auch eine verspätete Meldung ändert daran nichts, solange sie nicht geradezu missbräuchlich erscheint, was hier niemand behauptet hat. Die Klägerin hat das Zeugnis überdies am dritten Tag eingereicht, wie es das Reglement verlangt, und der Personaldienst hat den Empfang bestätigt. Massgebend bleibt somit Art. 336c Abs. 7 OR.] Die Arbeitgeberin schuldet den Lohn deshalb bis zum Ende des Jahres, in dem die Arbeitnehmerin nach langer Krankheit an ihren Arbeitsplatz zurückkehren wollte und abgewiesen wurde (Art. 324 Abs. 1 OR).

+ Vermögensdelikte begründen nur selten Wiederholungsgefahr, vgl. BGE 146 VI 136#footnote[Art. 221 Abs. 1#super[bis] StPO.] und die dort erwähnten Fälle.
