import { readFileSync } from "node:fs";
import { parseMessage } from "./generated/orders/typescript/index.js";

const result = parseMessage(readFileSync("order.json"));
if (!result.ok) console.log(JSON.stringify(result.error));
else if (result.value.type === "order_placed")
  console.log(`placed: ${result.value.order_id} x ${result.value.quantity}`);
