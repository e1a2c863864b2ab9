// The tables that the server has made of a player's games.
import type { PlaceView, SectionView, Side } from "../api/types";
import { link } from "../router";
import { Card } from "../ui/blocks";

/** `side` is at the bottom of the board that a row opens. */
function address(place: PlaceView, side: Side) {
  if (place.kind === "game") return link("analyse", place.id, "ply", place.ply, side);
  return link("analyse", "new", "chess", place.fen, side, "explorer");
}

interface SectionsProps {
  sections: SectionView[];
  side?: Side;
  /** Comes before a row's board opens. */
  onOpen?: () => void;
}

export function Sections({ sections, side = "white", onOpen }: SectionsProps) {
  return (
    <>
      {sections.map(({ title, guide, text_columns, headings, rows, places }) => {
        const kind = (column: number) => (column < text_columns ? "text" : undefined);
        return (
          <Card key={title} title={title}>
            {guide && <small>{guide}</small>}
            {rows.length > 0 && (
              <div class="figures" tabIndex={0} role="group" aria-label={`${title}, as a table`}>
                <table>
                  <thead>
                    <tr>
                      {headings.map((heading, column) => (
                        <th class={kind(column)}>{heading}</th>
                      ))}
                    </tr>
                  </thead>
                  <tbody>
                    {rows.map((row, index) => (
                      <tr>
                        {row.map((cell, column) => (
                          <td class={kind(column)}>
                            {column === 0 && places[index] ? (
                              <a href={address(places[index], side)} onClick={onOpen}>
                                {cell || "The start"}
                              </a>
                            ) : (
                              cell
                            )}
                          </td>
                        ))}
                      </tr>
                    ))}
                  </tbody>
                </table>
              </div>
            )}
          </Card>
        );
      })}
    </>
  );
}
