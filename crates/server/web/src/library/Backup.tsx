import { ArchiveRestore, HardDriveDownload } from "lucide-preact";
import { forgetUnsent } from "../analyse/unsent";
import { call, save } from "../api/client";
import type { Upload } from "../api/types";
import { Button, FileButton } from "../ui/Button";
import { confirmFirst } from "../ui/Dialog";
import { Card } from "../ui/blocks";

export function Backup() {
  const restore = (file: Upload) =>
    confirmFirst(
      `Restore ${file.name}?`,
      "It replaces all your games, books, profiles and settings. The present library is kept as a file beside the new one.",
      "Restore",
      () =>
        call("library/restore", file)
          .then(forgetUnsent)
          .then(() => location.reload()),
    );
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
