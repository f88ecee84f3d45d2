ALTER TABLE "addresses" ADD COLUMN "derivation" jsonb;--> statement-breakpoint
ALTER TABLE "addresses" ADD COLUMN "stocked" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "settings" ADD COLUMN "sequences" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
CREATE INDEX "addresses_stock" ON "addresses" USING btree ((derivation->>'sequence'),"free_at",((derivation->>'index')::int)) WHERE kind = 'pool' and (derivation->>'sequence') is not null;--> statement-breakpoint
CREATE INDEX "addresses_sequence" ON "addresses" USING btree ((derivation->>'sequence'),((derivation->>'index')::int)) WHERE (derivation->>'sequence') is not null;