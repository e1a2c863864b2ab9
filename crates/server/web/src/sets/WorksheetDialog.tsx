import { downloadAddress } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { Options, Switch, useForm } from "../ui/fields";

const PER_PAGE = [4, 6, 9, 12].map((count) => [count, String(count)] as const);

export function WorksheetDialog({ id }: { id: number }) {
  const [layout, part] = useForm({ per_page: 6, is_white_at_bottom: false });
  const show = () => void open(downloadAddress({ kind: "worksheet", id, ...layout }));
  return (
    <Dialog title="A worksheet to print" action="Open it" onSubmit={show}>
      <Options label="Diagrams on a page" choices={PER_PAGE} {...part("per_page")} />
      <Switch label="White at the bottom throughout" {...part("is_white_at_bottom")} />
      <small>Each page has a line for the name, and the answers come on a sheet of their own.</small>
    </Dialog>
  );
}
