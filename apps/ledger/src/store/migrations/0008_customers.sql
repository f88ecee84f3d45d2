CREATE TABLE "customers" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"addresses" jsonb NOT NULL
);
--> statement-breakpoint
ALTER TABLE "invoices" ADD COLUMN "customer" text COLLATE "C";--> statement-breakpoint
CREATE INDEX "addresses_retired" ON "addresses" USING btree ("ordinal") WHERE kind = 'retired';--> statement-breakpoint
CREATE INDEX "invoices_customer" ON "invoices" USING btree ("customer","created_at") WHERE customer is not null;