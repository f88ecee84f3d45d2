ALTER TABLE "addresses" ADD COLUMN "former_uses" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "transactions" ADD COLUMN "first_made_at" jsonb DEFAULT '{}'::jsonb NOT NULL;