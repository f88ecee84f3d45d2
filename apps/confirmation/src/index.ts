export { type ConfirmationOptions, startConfirmation } from "./start-confirmation.ts";
