// The address that opens only one pupil's training, for a tablet to scan.
import { Copy, RefreshCw } from "lucide-preact";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { Profile } from "../api/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/blocks";
import { copy } from "../ui/clipboard";

/** The light border that a scanner needs, in squares. */
const QUIET = 4;

export function AddressDialog({ profile }: { profile: Profile }) {
  const wanted = { profile: profile.id, origin: location.origin };
  const { value, error, reload } = useCall("profiles/address", { ...wanted, is_new: false });
  const [path, size] = value?.qr ?? ["", 0];
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  return (
    <Dialog title={`${profile.name}'s address`}>
      {value ? (
        <>
          <p>{`It opens only ${profile.name}'s own training. Point the tablet's camera at this, and keep a bookmark.`}</p>
          <svg class="qr" viewBox={[-QUIET, -QUIET, size + 2 * QUIET, size + 2 * QUIET].join(" ")} aria-hidden="true">
            <path d={path} />
          </svg>
          <code class="fen">{value.url}</code>
          {isLocal && (
            <small class="problem">
              For now it works only on this computer. To let a tablet in, start <code>zeitnot gui</code> with{" "}
              <code>--listen</code> and this computer's address on your network.
            </small>
          )}
          <div class="row">
            <Button icon={Copy} onClick={() => copy(value.url, "address")}>
              Copy
            </Button>
            <Button icon={RefreshCw} onClick={() => call("profiles/address", { ...wanted, is_new: true }).then(reload)}>
              Replace it
            </Button>
          </div>
        </>
      ) : (
        <Empty text={error} />
      )}
    </Dialog>
  );
}
