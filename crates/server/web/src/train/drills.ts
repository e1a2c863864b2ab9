import type { Role } from "@lichess-org/chessground/types";
import type { Drill } from "../api/types";

export const DRILLS: Record<Drill, { title: string; text: string; men: Role[] }> = {
  two_rooks: { title: "Two rooks", text: "Push the king back, rank by rank", men: ["rook", "rook"] },
  queen: { title: "The queen", text: "Box the king in, and mind stalemate", men: ["king", "queen"] },
  rook: { title: "One rook", text: "Your king must help", men: ["king", "rook"] },
  two_bishops: { title: "Two bishops", text: "Drive the king into a corner", men: ["bishop", "bishop"] },
  bishop_and_knight: { title: "Bishop and knight", text: "Mate in the bishop's corner", men: ["bishop", "knight"] },
};
