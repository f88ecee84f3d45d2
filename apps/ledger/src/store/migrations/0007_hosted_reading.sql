DROP INDEX "invoices_unpriced";--> statement-breakpoint
ALTER TABLE "invoices" ADD COLUMN "wants_reading" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "invoices_to_read" ON "invoices" USING btree ("network","created_at") WHERE units is null or wants_reading;