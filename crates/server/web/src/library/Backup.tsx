import { ArchiveRestore, HardDriveDownload } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { forgetUnsent } from "../analyse/unsent";
import { call, save } from "../api/client";
import type { Upload } from "../api/types";
import { redirect } from "../router";
import { Button, FileButton } from "../ui/Button";
import { Dialog, confirmFirst, openDialog } from "../ui/Dialog";
import { Card } from "../ui/blocks";
import { keep, readKept } from "../ui/useKept";

const RESTORED = "restored";

export function Backup() {
  const restore = (file: Upload) =>
    confirmFirst(
      `Restore ${file.name}?`,
      "It replaces all your games, books, profiles and settings. The present library is kept as a file beside the new one.",
      "Restore",
      async () => {
        const kept = await call("library/restore", file);
        // The same numbers now mean other games.
        forgetUnsent();
        sessionStorage.clear();
        keep(RESTORED, `The library that you had is kept as ${kept}.`);
        redirect("library");
        location.reload();
      },
    );
  useEffect(() => {
    const news = readKept<string>(RESTORED, "");
    keep(RESTORED, undefined);
    if (news)
      openDialog(
        <Dialog title="The library is restored">
          <p>{news}</p>
        </Dialog>,
      );
  }, []);
  return (
    <Card title="Whole library">
      <div class="row">
        <Button icon={HardDriveDownload} onClick={() => save({ kind: "library" }, "zeitnot-library.sqlite")}>
          Export
        </Button>
        <FileButton icon={ArchiveRestore} onFile={restore}>
          Restore
        </FileButton>
      </div>
    </Card>
  );
}
